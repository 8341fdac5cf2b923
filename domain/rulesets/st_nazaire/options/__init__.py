"""Optional rules A to D, a module to each. Every one does nothing until its option is switched on."""
