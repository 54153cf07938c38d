REST_FRAMEWORK: dict[str, object] = {}
SPECTACULAR_SETTINGS = {"TITLE": "Memsite"}
