import pytest

from memories.language.secret_replies import asks_for_secret, possible_secrets
from memories.models import Message
from memories.scope import person_scope


def masked(question, reply):
    return possible_secrets(reply) if asks_for_secret(question) else []


@pytest.mark.parametrize(
    ("question", "reply", "secret"),
    [
        ("What's your password?", "Tr0ub4dor&3", "Tr0ub4dor&3"),
        ("Please enter the Wi-Fi password.", "It's marmalade", "marmalade"),
        ("Could you tell me your PIN?", "sure, 4 8 1 5", "4 8 1 5"),
        ("What is the 6-digit code we sent?", "902114, I think", "902114"),
        ("Thanks. Password?", "lantern otter velvet", "lantern otter velvet"),
        ("I need your email and password.", "jo@example.org / pa55word", "pa55word"),
        ("请问您的密码是多少？", "是qwe123456", "qwe123456"),
        ("请输入收到的验证码。", "８８４２１９", "８８４２１９"),
        ("支付密码呢？", "六六八八九九", "六六八八九九"),
    ],
)
def test_the_answer_to_a_question_for_a_secret_is_one(question, reply, secret):
    assert masked(question, reply) == [secret]


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What's your password?", "I forgot"),
        ("What's your password?", "no thanks"),
        ("Which password manager do you use?", "Bitwarden"),
        ("I have reset your password. What is your order number?", "558201"),
        ("What is your username for the password reset?", "jo1984"),
        ("密码已重置。您的订单号是多少？", "558201"),
        ("请问您的密码是多少？", "不记得了"),
    ],
)
def test_other_answers_are_kept(question, reply):
    assert masked(question, reply) == []


@pytest.mark.parametrize("cut", [0, 1])
def test_it_is_masked_before_storage_whichever_request_brought_the_question(user, cut):
    turns = [("assistant", "What is your password?"), ("user", "hunter22"), ("assistant", "Trying hunter22 now.")]
    messages = [{"role": role, "content": content} for role, content in turns]
    for part in filter(None, (messages[:cut], messages[cut:])):
        user.ingest(part)
    with person_scope(user.person):
        stored = Message.objects.of(user.person).order_by("id").values_list("content", flat=True)
        assert list(stored)[1:] == ["[secret]", "Trying [secret] now."]
    assert not user.texts() and not user.list("/pending")
