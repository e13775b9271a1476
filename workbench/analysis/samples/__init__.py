"""How long a sample must be: Eder's short-sample experiment."""
