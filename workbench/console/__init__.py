"""This package has what every command needs: options, an opened study and safe printing."""
