"""Which candidate a disputed text is nearest to."""
