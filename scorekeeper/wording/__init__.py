"""The product's sentences, shared by pages, PDFs, the API and the command line."""
