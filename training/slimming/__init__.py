"""Make the student faster: cut the attention heads and hidden units that matter least, then mend the rest."""
