from tests.telegram.target_kit import gallery  # noqa: F401 - a fixture that Target's tests share
