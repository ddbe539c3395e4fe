"""What players can send, and which uses of each move are legal now."""
