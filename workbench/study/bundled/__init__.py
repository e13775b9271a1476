"""The studies and controls that ship with workbench."""
