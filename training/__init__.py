"""Scripts and model-labelled examples that make the weights of the local engine. Not part of the wheel."""
