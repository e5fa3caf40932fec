package phrases

// The tray.
var (
	Idle         = Phrase{"Transom is idle", "Transom 空闲", "Transom свободен"}
	Working      = Phrase{"Transom is working", "Transom 正在工作", "Transom работает"}
	NeedsYou     = Phrase{"Transom needs you", "Transom 需要你处理", "Transom ждёт вас"}
	RunWorking   = Phrase{"Working: %s", "工作中：%s", "В работе: %s"}
	RunNeedsYou  = Phrase{"Needs you: %s", "需要你处理：%s", "Ждёт вас: %s"}
	NoFolder     = Phrase{"Window without a folder", "未打开文件夹的窗口", "Окно без папки"}
	Quit         = Phrase{"Quit Transom", "退出 Transom", "Выйти из Transom"}
	StillWorking = Phrase{"Transom goes on in the tray", "Transom 在托盘中继续运行", "Transom продолжает работу в трее"}
	HowToReturn  = Phrase{"The tray icon brings back the window of %s.", "通过托盘图标可重新打开 %s 的窗口。", "Окно проекта %s можно вернуть через значок в трее."}
)

// Notifications.
var (
	NeedsPermission = Phrase{"Transom needs your permission", "Transom 需要你授予权限", "Transom просит разрешения"}
	HasQuestion     = Phrase{"Transom has a question", "Transom 有一个问题", "У Transom есть вопрос"}
	Stopped         = Phrase{"Transom has stopped", "Transom 已停止", "Transom остановился"}
	Done            = Phrase{"Transom is done", "Transom 已完成", "Transom закончил работу"}
	InProject       = Phrase{"In %s: %s", "项目 %s：%s", "В проекте %s: %s"}
	Show            = Phrase{"Show", "显示", "Показать"}
	CannotStart     = Phrase{"Transom can't start", "Transom 无法启动", "Не удалось запустить Transom"}
)

// Dialogs.
var (
	OpenFolder     = Phrase{"Open Folder", "打开文件夹", "Открыть папку"}
	ExportSession  = Phrase{"Export Session", "导出会话", "Экспорт сессии"}
	ImportSessions = Phrase{"Import Sessions", "导入会话", "Импорт сессий"}
	Open           = Phrase{"Open", "打开", "Открыть"}
	Save           = Phrase{"Save", "保存", "Сохранить"}
	Cancel         = Phrase{"Cancel", "取消", "Отмена"}
	Close          = Phrase{"Close", "关闭", "Закрыть"}
	CloseAnyway    = Phrase{
		"The window is not responding. Close it anyway? A running agent will be stopped, and the latest unsaved edits may be lost.",
		"窗口没有响应。仍要关闭吗？正在运行的智能体将被停止，最近未保存的编辑可能会丢失。",
		"Окно не отвечает. Всё равно закрыть? Работающий агент будет остановлен, а последние несохранённые правки могут пропасть.",
	}
)
