"""A stand-in for a browser's push service, and for the browser behind it. It decrypts by RFC 8291 itself."""

import asyncio
import json
import os
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict

from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class PushService:
    def __init__(self):
        application = web.Application()
        application.router.add_post("/{name}", self._take)
        self.server = TestServer(application, host="127.0.0.1")
        self.notices, self.tries = defaultdict(list), defaultdict(int)
        self.troubles = defaultdict(list)  # by name: statuses, or "hang", to answer with first
        self._devices = {}

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server.port}"

    def subscription(self, name, server_key):
        key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self._devices[name] = key, public, auth, server_key
        return {"endpoint": f"{self.address}/{name}", "keys": {"p256dh": _text(public), "auth": _text(auth)}}

    async def _take(self, request):
        name, body = request.match_info["name"], await request.read()
        self.tries[name] += 1
        if self.troubles[name]:
            if (trouble := self.troubles[name].pop(0)) == "hang":
                await asyncio.Event().wait()
            return web.Response(status=trouble, headers={"Location": f"{self.address}/elsewhere"})
        key, public, auth, server_key = self._devices[name]
        self._check_sender(request.headers["Authorization"], server_key)
        assert request.headers["Content-Encoding"] == "aes128gcm" and int(request.headers["TTL"]) > 0
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        secret = _derived(key.exchange(ec.ECDH(), _point(sender)), auth, b"WebPush: info\0" + public + sender, 32)
        cipher = AESGCM(_derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16))
        plain = cipher.decrypt(_derived(secret, salt, b"Content-Encoding: nonce\0", 12), sealed, None)
        self.notices[name].append(json.loads(plain.rstrip(b"\0").removesuffix(b"\2")))
        return web.Response(status=201)

    def _check_sender(self, header, server_key):
        """By RFC 8292."""
        fields = dict(each.strip().split("=", 1) for each in header.removeprefix("vapid ").split(","))
        signed, _, signature = fields["t"].rpartition(".")
        halves = (int.from_bytes(_bytes(signature)[at : at + 32]) for at in (0, 32))
        _point(_bytes(server_key)).verify(
            utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(_bytes(signed.partition(".")[2]))
        assert fields["k"] == server_key and claims["aud"] == self.address and claims["sub"].startswith("https://")
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
