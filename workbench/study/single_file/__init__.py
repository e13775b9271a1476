"""The small studies that keep a user's work on lone files. `seams/lone.py` is the way in."""
