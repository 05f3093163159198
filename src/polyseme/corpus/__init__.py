"""Tagging at any scale: files and folders in, one output that can be resumed. `job.Job` is `polyseme tag`."""
