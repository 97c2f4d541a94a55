name: "Darts"
uuid: 23e5301e-145c-3eda-8667-4cdaa99c72c0
validator_flags: float_tolerance 1e-6
