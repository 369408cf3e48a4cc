"""What a device raises. It imports nothing, which keeps the speaker's process small."""


class DeviceError(Exception):
    """Says in one sentence what is wrong with a camera, a panel or a speaker."""
