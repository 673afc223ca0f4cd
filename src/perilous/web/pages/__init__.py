"""The pages. Every screen, sheet, region and `APIRouter` in a module here is found without being listed."""

from fastapi import APIRouter, FastAPI

from perilous.web.pages.frame import serving
from perilous.web.pages.frame.answers import shut
from perilous.web.pages.frame.parts import catalogue, declared

__all__ = ["install", "shut"]


def install(app: FastAPI) -> None:
    catalogue()
    routers = {id(each): each for each in declared() if isinstance(each, APIRouter)}
    # The frame's routes are the most general, so they come last.
    for router in sorted(routers.values(), key=lambda each: each is serving.router):
        app.include_router(router)
