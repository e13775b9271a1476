"""The protocol runs the control series and gives a verdict on whether style follows the names."""
