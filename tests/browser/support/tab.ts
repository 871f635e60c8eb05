// The page as a user handles it.

import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import type { Locator, Page } from 'playwright-core';

/** Written apart from the page's own encoder, from the documented format. */
export function linkTo(json: unknown): string {
  return `#v1=${deflateRawSync(JSON.stringify(json)).toString('base64url')}`;
}

export function linkToSpec(text: string, options?: object): string {
  return linkTo({ files: { 'spec.qnt': text }, entry: 'spec.qnt', options });
}

export class Tab {
  constructor(readonly page: Page) {}

  get isPhone(): boolean {
    return (this.page.viewportSize()?.width ?? 0) < 800;
  }

  /** Follows a link within the page, which keeps its workers. */
  async go(fragment: string): Promise<void> {
    await this.page.goto(new URL(fragment, this.page.url()).href);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string | RegExp): Locator {
    return this.page.getByRole('tab', { name, exact: true });
  }

  text(selector: string): Promise<string> {
    return this.page.locator(selector).first().innerText();
  }

  /** Waits until the selector's element shows the text. */
  async sees(selector: string, text: string | RegExp): Promise<void> {
    try {
      await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
    } catch {
      const shown = await this.page.locator(selector).allInnerTexts();
      throw new Error(`${selector} does not show ${text}, but ${JSON.stringify(shown)}`);
    }
  }

  /** Waits for that verdict, and returns the number of states. */
  async verdict(expected: string): Promise<number> {
    const element = this.page.locator(`[data-verdict="${expected}"]`);
    try {
      return Number(await element.getAttribute('data-states'));
    } catch {
      throw new Error(`The verdict is not ${expected}: ${await this.text('.verdicts, h1')}`);
    }
  }

  async step(): Promise<number> {
    return Number(await this.page.locator('.scrubber input').inputValue());
  }

  async goToStep(index: number): Promise<void> {
    await this.page.getByRole('slider', { name: 'Step' }).fill(String(index));
  }

  /** On a phone, opens that sheet; with no name, closes whichever is open. */
  async sheet(name?: 'Source' | 'Steps and moves'): Promise<void> {
    if (!this.isPhone) return;
    const sheets = this.page.getByRole('navigation', { name: 'Panels' });
    await sheets.waitFor();
    const toPress = sheets.getByRole('button', { name, expanded: name === undefined });
    if ((await toPress.count()) > 0) await toPress.click();
  }

  async panel(name: 'Steps' | 'Next moves' | RegExp): Promise<void> {
    await this.sheet('Steps and moves');
    if (name !== 'Steps' || this.isPhone) await this.tab(name).click();
  }

  async stepTexts(): Promise<string[]> {
    await this.panel('Steps');
    await this.page.locator('.step').first().waitFor();
    const texts = await this.page.locator('.step').allInnerTexts();
    await this.sheet();
    return texts;
  }

  async takeMove(call: string): Promise<void> {
    const before = await this.step();
    await this.page.getByRole('list', { name: 'Enabled moves' }).getByText(call).click();
    await this.page.waitForFunction(
      (next) => document.querySelector<HTMLInputElement>('.scrubber input')?.value === next,
      String(before + 1),
    );
  }

  async focusEditor(): Promise<void> {
    await this.sheet('Source');
    if (this.isPhone && (await this.button('Edit').count()) > 0) await this.button('Edit').click();
    await this.page.locator('.editor > .monaco-editor').click({ position: { x: 48, y: 18 } });
  }

  /** Selects everything in the editor and pastes over it. */
  async paste(text: string): Promise<void> {
    await this.focusEditor();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true });
      document.activeElement?.dispatchEvent(event);
    }, text);
  }

  /** Puts the editor's cursor there. Both count from 1. */
  async placeCursor(line: number, column: number): Promise<void> {
    await this.focusEditor();
    await this.page.keyboard.press('Control+G');
    const field = this.page.locator('.quick-input-box input');
    await field.fill(`:${line}:${column}`);
    await field.press('Enter');
    await field.waitFor({ state: 'hidden' });
  }

  async download(button: string | RegExp): Promise<{ name: string; text: string }> {
    const started = this.page.waitForEvent('download');
    await this.button(button).click();
    const download = await started;
    return {
      name: download.suggestedFilename(),
      text: readFileSync(await download.path(), 'utf8'),
    };
  }

  async source(): Promise<string> {
    await this.sheet('Source');
    return (await this.download('Download this file')).text;
  }

  async choose(button: string | RegExp, files: Record<string, string>): Promise<void> {
    const opened = this.page.waitForEvent('filechooser');
    await this.button(button).click();
    await (await opened).setFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      })),
    );
  }

  async drop(files: Record<string, string | Buffer>): Promise<void> {
    const encoded = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString('base64'),
    ]);
    await this.page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of dropped) {
        const binary = atob(base64);
        const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
        dataTransfer.items.add(new File([bytes], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, encoded);
  }

  /** Scrolls through the open gallery, since some pictures wait to be seen, and counts them. */
  async galleryPictures(): Promise<number> {
    const blank = this.page.locator('.gallery .thumbnail:empty');
    await blank.evaluateAll(([first]) => first?.scrollIntoView());
    return this.page.locator('.gallery img').count();
  }

  /** The fragment of the link in the Share dialog. */
  async shareLink(): Promise<string> {
    await this.button('Share').click();
    await this.page.locator('button:enabled', { hasText: 'Copy link' }).waitFor();
    const link = await this.page.getByRole('textbox', { name: 'Link' }).inputValue();
    await this.button('Close').click();
    return new URL(link).hash;
  }
}
