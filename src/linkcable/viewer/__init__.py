"""The live page. It renders by following the log, in a process of its own."""
