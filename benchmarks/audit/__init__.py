"""The parts of `vision_audit.py`. They read memory; the vision tools that they call and check do not."""
