"""Polyseme inside other libraries: spaCy, NLTK, wn and Ray."""
