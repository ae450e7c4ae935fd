"""Homework that is marked: by a course site, or from the files that students hand in."""
