"""Results to tables, sentences, figures and files, for both front ends."""
