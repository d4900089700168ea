"""The workbench's forms for designs and armies."""
