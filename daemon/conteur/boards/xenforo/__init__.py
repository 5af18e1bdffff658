from conteur.boards.xenforo.adapter import XenForo

ENGINE = XenForo
