from glossator.cli.streams import Output, emit, refuse_to_overwrite


def schema(output: Output = None) -> None:
    """Print the JSON Schema of what `read --format json` writes."""
    from glossator.writers.schema import render

    refuse_to_overwrite(output, [])
    emit(render(), output)
