"""An ensemble on a screen, a round at a time: its figures, words and pictures."""
