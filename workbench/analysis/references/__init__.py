"""Which works may train, stand as strangers or calibrate, and how they are held out."""
