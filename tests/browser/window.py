"""One browser window on the demo."""

from playwright.async_api import expect

PHONE, DESKTOP = 390, 1100


class Window:
    def __init__(self, page):
        self.page, self.errors = page, []
        self.messages = page.locator("#channel-message-list > [data-message-id]")
        self.box = page.locator("#channel-composer-input")
        self.player = page.locator("#viewer-picker")

    @classmethod
    async def open(cls, browser, url, width):
        window = cls(await browser.new_page(viewport={"width": width, "height": 700}))
        window.page.on("pageerror", lambda error: window.errors.append(error))
        await window.page.goto(url)
        await window.ready()
        return window

    async def ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def type(self, line):
        before = await self.messages.count()
        await self.box.fill(line)
        await self.page.keyboard.press("Enter")
        await expect(self.messages).to_have_count(before + 1)
        await self.ready()
        return self.messages.nth(before)

    async def pick(self, command):
        await self.box.fill(command)
        await self.page.get_by_role("option").filter(has_text=command).first.click()

    async def become(self, name):
        [viewer] = await self.player.select_option(label=name)
        await self.page.wait_for_function(
            "id => simcordPreview.viewerId == id && simcordPreview.ready", arg=viewer
        )

    def button(self, label):
        return self.messages.get_by_role("button", name=label, exact=True).last
