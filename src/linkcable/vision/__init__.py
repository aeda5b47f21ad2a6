"""What pixels mean. This package gets a pad and a screen, and never sees memory."""

from linkcable.vision.actions import Vision

__all__ = ["Vision"]
