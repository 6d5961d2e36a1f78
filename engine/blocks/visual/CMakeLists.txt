framemill_add_blocks(
  label_annotators
  outline_annotators
  tint_annotators
)
