"""The formats that others write, each in a folder. ``registry`` says how to add one."""
