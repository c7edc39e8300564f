"""The blind reading: does a maintainer find each edit better, and does it say the same?"""
