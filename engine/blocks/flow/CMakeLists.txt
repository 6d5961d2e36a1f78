framemill_add_blocks(
  continue_if
  detections_transformation
  dimension_collapse
  expression
  first_non_empty_or_default
  property_definition
)
