"""The numerics under the port."""
