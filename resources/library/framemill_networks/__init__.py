"""Writes ONNX networks from the weights that SAM 2, CLIP and YOLO-World are published as. It needs no PyTorch."""
