"""How long every feature takes through every interface, for a small user and a large one among a million memories."""
