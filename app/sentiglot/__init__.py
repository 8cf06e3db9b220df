"""The service: look-up, downloads and scoring. It never imports the pipeline."""
