"""What a player can still have: the main job."""
