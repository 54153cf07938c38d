"""The curation console: the pages on which operators review what is remembered."""
