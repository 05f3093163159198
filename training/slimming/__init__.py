"""Make the student faster: cut the attention heads, hidden units and directions that matter least."""
