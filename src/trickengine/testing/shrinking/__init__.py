"""Making a failing game shorter, in ways that are likely to keep what made it fail."""
