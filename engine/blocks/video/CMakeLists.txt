framemill_add_blocks(
)
