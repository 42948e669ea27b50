PNG = b"\x89PNG"


def text_or_picture(content):
    return content if content.startswith(PNG) else content.decode()
