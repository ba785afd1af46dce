"""Run a command in this process's Windows console, set to GBK, and print what the screen shows.

Arguments: a file whose appearance presses Ctrl-C, then the command.
"""

import json
import msvcrt
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import win32api
import win32console

trigger, *command = sys.argv[1:]
win32console.SetConsoleOutputCP(936)
win32api.SetConsoleCtrlHandler(None, False)  # Whatever started the tests may have switched it off.
signal.signal(signal.SIGINT, lambda *_: None)
with os.fdopen(os.open("CONOUT$", os.O_RDWR), "wb") as screen:
    process = subprocess.Popen(command, stdout=screen, stderr=screen)
    while process.poll() is None and not Path(trigger).exists():
        time.sleep(0.05)
    if process.poll() is None:
        win32console.GenerateConsoleCtrlEvent(win32console.CTRL_C_EVENT, 0)
    status = process.wait(60)
    buffer = win32console.PyConsoleScreenBufferType(msvcrt.get_osfhandle(screen.fileno()))
    shape = buffer.GetConsoleScreenBufferInfo()
    size = shape["Size"].X * (shape["CursorPosition"].Y + 1)
    text = buffer.ReadConsoleOutputCharacter(size, win32console.PyCOORDType(0, 0))
print(json.dumps({"status": status, "screen": text}))
