"""The referee: a pure state machine over passages. It reads no file and calls no model."""
