"""This package provides the studies and controls that ship with workbench."""
