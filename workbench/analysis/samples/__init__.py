"""This package finds how long a sample must be, by Eder's (2017) short-sample experiment."""
