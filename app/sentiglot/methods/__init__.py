"""The methods, one in each file. A method takes a document and gives a verdict."""
