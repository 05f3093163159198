"""Which of WordNet's entries a sentence holds, and which of their senses can be meant."""
