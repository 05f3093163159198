"""The student, which is what Polyseme ships: six layers of MiniLM, taught to say what the teacher says."""
