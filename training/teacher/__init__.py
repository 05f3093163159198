"""The teacher: RoBERTa-large, taught to place a word in context beside its synset's gloss, and to parse."""
