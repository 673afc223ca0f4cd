"""The pack schema, its loader and the core pack. Content is data: nothing here knows of a table."""
