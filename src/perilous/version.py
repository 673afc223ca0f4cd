"""The release number, for the command line, the API and the build."""

VERSION = "1.0.0"
