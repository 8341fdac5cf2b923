"""Playing a stored game: answers, status, undo, branches and transcripts."""
