// The parts of the plugin that a command hook cannot do: hold a reply, fit an edit, /plainly, and the badge.
// This file only carries text. `plainly hook claude-code` makes each decision.

const HOOK_MS = 60_000
const MODEL_MS = 120_000
const MODEL_TOKENS = 8192
const HOLD_FAILED = 'the check failed, so this reply is the original.'

let badge = ''

// Claude Code puts the name of the plugin before each line.
const unnamed = text => text.replace(/^plainly: /, '')

async function ask($, event, text, fields) {
  const session = await $.session.id()
  const run = await $.process.run(['sh', `${$.plugin.root}/hooks/launch.sh`], {
    stdin: JSON.stringify({ module_event: event, text, ...fields, session_id: session, cwd: await $.session.cwd() }),
    env: { CLAUDE_PROJECT_DIR: await $.session.root(), CLAUDE_CODE_SESSION_ID: session },
    timeoutMs: HOOK_MS,
  })
  const verdict = JSON.parse(run.stdout || '{}')
  if (verdict.status && verdict.status.badge !== badge) {
    badge = verdict.status.badge
    $.ui.invalidate('ui.render')
  }
  return verdict
}

// The command hooks report a plainly that fails. Only the launcher's note, which shows once, must not get lost here.
async function status($) {
  const verdict = await ask($, 'status').catch(() => ({}))
  if (verdict.systemMessage && !verdict.notice) $.ui.log(unnamed(verdict.systemMessage))
  return verdict.status
}

async function complete($, model, question) {
  try {
    const answer = await $.model.complete({ model, ...question, maxTokens: MODEL_TOKENS, timeoutMs: MODEL_MS })
    return answer.isAnswered ? answer.text : null
  } catch {
    return null
  }
}

// This must not throw: after the chunks are read, a throw loses the reply.
async function repair($, model, draft) {
  try {
    let verdict = await ask($, 'hold', draft)
    while (verdict.question) verdict = await ask($, 'answer', await complete($, model, verdict.question))
    if (verdict.systemMessage || !verdict.status) $.ui.log(unnamed(verdict.systemMessage || HOLD_FAILED))
    return verdict.reply || draft
  } catch {
    $.ui.log(HOLD_FAILED)
    return draft
  }
}

async function explain($, instruction) {
  const messages = (await $.session.messages()).filter(message => message.text)
  const last = messages.findLastIndex(message => message.role === 'assistant')
  if (last < 0) return 'There is no reply to explain.'
  const question = messages.slice(0, last).findLast(message => message.role === 'user')
  const prompt = [
    ['user', question?.text ?? 'Go on.'],
    ['assistant', messages[last].text],
    ['user', instruction],
  ].map(([role, text]) => ({ role, content: [{ type: 'text', text }] }))
  const model = await $.session.model()
  const draft = await complete($, model, { prompt })
  return draft ? repair($, model, draft) : 'The model gave no answer.'
}

export function register(on) {
  on('session.start', async ($, e, next) => {
    await $.command.register({
      name: 'plainly',
      description: 'Set the mode of plainly, or say the last reply again in plain English',
      argumentHint: '[on|off|strict [project|global] | status | explain | config]',
    })
    await status($)
    return next(e)
  })

  on('command.run', { command: 'plainly' }, async ($, e) => {
    const verdict = await ask($, 'command', e.args)
    if (verdict.context) return { text: await explain($, verdict.context) }
    return { text: unnamed(verdict.systemMessage || 'The plainly program is not installed.'), isTextDisplayOnly: true }
  })

  // Claude Code refuses an edit whose old text is not in the file, before a command hook sees that edit.
  on('tool.call', { tool: 'Edit' }, async ($, e, next) => {
    const result = await next(e)
    if (!result.isError) return result
    const { repaired } = await ask($, 'failed edit', '', { tool_name: e.tool, tool_input: e }).catch(() => ({}))
    return repaired ? next({ ...e, ...repaired }) : result
  })

  on('ui.render', { component: 'SessionMode' }, ($, e, next) =>
    next(badge ? { ...e, props: { ...e.props, modes: [...e.props.modes, badge] } } : e),
  )

  on('turn.step', async function* ($, e, next) {
    if (e.agentId || !(await status($))?.holds_replies) return yield* next(e)
    const held = []
    try {
      // What comes before the first text, such as thinking, needs no hold.
      for await (const chunk of next(e)) {
        if (held.length || chunk.kind === 'text') held.push(chunk)
        else yield chunk
      }
    } catch (error) {
      yield* held
      throw error
    }
    const texts = held.filter(chunk => chunk.kind === 'text')
    const draft = texts.map((chunk, n) => (n && chunk.index !== texts[n - 1].index ? '\n\n' : '') + chunk.text).join('')
    const text = draft.trim() ? await repair($, e.model, draft) : draft
    for (const chunk of held) {
      if (chunk.kind !== 'text' || text === draft) yield chunk
      else if (chunk === texts[0]) yield { ...chunk, text }
    }
  })

  on('turn.complete', async ($, e, next) => {
    if (!e.agentId) await status($)
    return next(e)
  })
}
