"""Making models: data sets, templates, stages and export. Torch is used here and nowhere else."""
